from tomsim.cli import main

main()
