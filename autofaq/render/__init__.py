"""From FAQs to the text of the published files. Nothing here touches the disk or a model."""
