"""The app's pages, a module for each group. Their templates are in `html/templates/app/`."""
