from lyra.cli.app import main

main()
