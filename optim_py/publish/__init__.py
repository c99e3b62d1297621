"""Makes the static site and the offline file from the built app, with no need of Node."""
