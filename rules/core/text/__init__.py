"""Reading and writing people's text: names, words, data files and spreadsheets."""
