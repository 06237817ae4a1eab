from showonce.cli import main

main(prog_name="showonce")
