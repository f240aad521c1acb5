"""Generic IR in, the concrete instances that a run can reach out."""
