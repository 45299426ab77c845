"""What `--tables` adds to the FAQs. None of it loads a model."""
