"""The teaching workbench. Its screens only call `kenmore.Project`."""
