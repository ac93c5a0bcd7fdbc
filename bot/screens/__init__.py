"""What people see: values in, text and button descriptions out."""
