"""What every picture is drawn with: colours, pens, lettering, rulers and the PNG writer."""
