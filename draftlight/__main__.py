from draftlight.launch.cli import main

main()
