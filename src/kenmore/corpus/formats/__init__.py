"""One module for each file format. Tables give rows; the other formats give documents."""
