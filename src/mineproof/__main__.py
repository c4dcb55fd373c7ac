from mineproof.cli.app import main

main()
