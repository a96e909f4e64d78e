"""What every picture is drawn with: colours, pens, lettering and the PNG writer."""
