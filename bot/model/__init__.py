"""The values that use cases and screens share. Nothing here touches the database."""
