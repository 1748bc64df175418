"""Links: the lasting connections between each gateway and each replica of match.

This package only carries frames. `cuarenta_contracts.link` says what they mean.
"""
