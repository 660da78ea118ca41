from jevd.clients.cli import main

main()
