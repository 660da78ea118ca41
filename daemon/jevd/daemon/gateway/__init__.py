"""The websocket server: who may connect, the methods, and subscriptions."""
