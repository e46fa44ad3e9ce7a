from gistmap.cli import main

main()
