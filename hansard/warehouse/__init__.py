"""The job's output becomes tables, with every label tied to a person across all sittings."""
