"""The Space's entry point. On your own machine, run `toolcall-demo`."""

from toolcall_space.launch import main

if __name__ == "__main__":
    main()
