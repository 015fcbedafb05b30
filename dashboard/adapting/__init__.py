"""The Models page: adapting to a school's teachers, and choosing the version in use."""
