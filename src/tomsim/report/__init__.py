"""Tables and pages, made from stored records only."""
