"""The running bot: settings, client, command line, battles in progress and their posts."""
