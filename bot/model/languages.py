"""The languages that the bot speaks."""

LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "es-ES": "Español",
    "fr": "Français",
    "pt-BR": "Português do Brasil",
    "tr": "Türkçe",
    "ru": "Русский",
    "ja": "日本語",
}
"""Each one's own name for itself, by the code that is stored."""
