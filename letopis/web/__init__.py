"""The web app of `letopis serve`. It adds routes and forms, and leaves all the work to the commands' own code."""
