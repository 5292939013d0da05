"""Trees as pictures: data for the explorer's page, figures, and web pages."""
