"""What `demo` and `simulate` play on: a stand-in for Twilio, its phones, and guests for them."""
