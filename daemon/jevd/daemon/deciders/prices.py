"""List prices of hosted LLMs, from the table that comes with genai-prices. Nothing is fetched."""

from contextlib import suppress

_TOKENS = 1000  # few, so as to get the price of a short prompt


def listed_prices(model: str, base_url: str) -> tuple[float, float] | None:
    """US dollars for a million tokens, in and out: at that provider, or else at the model's maker."""
    from genai_prices import Usage, calc_price  # it takes a second to load

    usage = Usage(input_tokens=_TOKENS, output_tokens=_TOKENS)
    for name, url in ((model, base_url), (model.rpartition("/")[2], None)):
        with suppress(LookupError):
            price = calc_price(usage, name, provider_api_url=url)
            return float(price.input_price) * 1e6 / _TOKENS, float(price.output_price) * 1e6 / _TOKENS
    return None
