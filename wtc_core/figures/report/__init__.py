"""A report for someone who will never open the app: one HTML file, with the findings first and the method last."""
