"""An exam as a file for a learning management system (LMS): Moodle XML, or QTI for Canvas."""
