"""The routes of each screen. One that changes something redirects to the page to show next."""
