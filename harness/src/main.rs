fn main() -> std::process::ExitCode {
    kubetrial::cli_main()
}
