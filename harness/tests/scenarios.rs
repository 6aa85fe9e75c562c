fn main() -> std::process::ExitCode {
    kubetrial::test_main("scenarios")
}
