fn main() -> std::process::ExitCode {
    macromcp::cli::main()
}
