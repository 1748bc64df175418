"""How strong each account is, judged by its matches among strangers."""
