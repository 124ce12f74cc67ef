"""The headers that come with the language, the operating system or the compiler."""

_C = """
    assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign stdarg
    stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath threads time uchar wchar wctype
""".split()

_CPP = """
    algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex concepts
    condition_variable coroutine deque exception execution expected filesystem flat_map flat_set format
    forward_list fstream functional future generator initializer_list iomanip ios iosfwd iostream istream
    iterator latch limits list locale map mdspan memory memory_resource mutex new numbers numeric optional
    ostream print queue random ranges ratio regex scoped_allocator semaphore set shared_mutex
    source_location span spanstream sstream stack stacktrace stdexcept stdfloat stop_token streambuf string
    string_view syncstream system_error thread tuple type_traits typeindex typeinfo unordered_map
    unordered_set utility valarray variant vector version
""".split()

_POSIX = """
    aio dirent dlfcn fcntl fnmatch ftw glob grp iconv langinfo libgen netdb poll pthread pwd regex sched
    semaphore spawn strings syslog termios unistd utime wordexp
""".split()

_GLIBC = ["malloc"]

_INTRINSICS = "arm_neon cpuid emmintrin immintrin smmintrin xmmintrin".split()

_STANDARD = {*_CPP, *(f"{name}.h" for name in _C), *(f"c{name}" for name in _C)}
_PLATFORM = {f"{name}.h" for name in _POSIX + _GLIBC + _INTRINSICS}


def is_standard(header: str) -> bool:
    return header in _STANDARD


def is_platform(header: str) -> bool:
    return header in _PLATFORM or header.startswith(("sys/", "arpa/", "net/", "netinet/"))
