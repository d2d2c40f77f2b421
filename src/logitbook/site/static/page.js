// Search results fetch each page for an excerpt, which browsers forbid on file://.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
