"""The recipes of the sound codecs, and of SDL, which opens the sound device."""

from .libraries import Recipe, defines, each


def ogg(_: str) -> Recipe:
    types = "".join(f"typedef {sign}int{bits}_t ogg_{sign}int{bits}_t;\n" for sign in ("", "u")
                    for bits in (16, 32, 64))
    return Recipe("ogg", "libogg", {"include/ogg/*.h": "ogg"}, "COPYING", "src/*.c",
                  written={"ogg/config_types.h": f"#include <stdint.h>\n{types}"})


def vorbis(_: str) -> Recipe:
    return Recipe("vorbis", "libvorbis", {"include/vorbis/codec.h": "vorbis"}, "COPYING", "lib/*.c",
                  without="barkmel.c psytune.c tone.c vorbisenc.c vorbisfile.c", needs=["ogg"])


def vorbisfile(_: str) -> Recipe:
    return Recipe("vorbisfile", "libvorbis", {"include/vorbis/*.h": "vorbis"}, "COPYING",
                  "lib/vorbisfile.c", needs=["ogg", "vorbis"])


def opus(_: str) -> Recipe:
    silk = """CNG code_signs init_decoder decode* dec_API gain_quant NLSF_decode NLSF_unpack NLSF_stabilize
        NLSF2A PLC shell_coder table* stereo_MS_to_LR stereo_decode_pred bwexpander* lin2log log2lin
        LPC_analysis_filter LPC_fit LPC_inv_pred_gain pitch_est_tables resampler resampler_private*
        resampler_rom sort sum_sqr_shift"""
    top = "opus opus_decoder opus_multistream opus_multistream_decoder"
    return Recipe("opus", "opus", {"include/*.h": "opus"}, "COPYING",
                  f"{each('src/{}.c', top)} {each('silk/{}.c', silk)} celt/*.c",
                  without="*demo.c celt_encoder.c", includes="include celt silk",
                  flags="-DOPUS_BUILD -DVAR_ARRAYS -DHAVE_LRINTF -DHAVE_LRINT")


def opusfile(_: str) -> Recipe:
    return Recipe("opusfile", "opusfile", {"include/opusfile.h": "opus"}, "COPYING",
                  each("src/{}.c", "info internal opusfile stream"), includes="include",
                  private={"opus_multistream.h": "#include <opus/opus_multistream.h>\n"},
                  needs=["ogg", "opus"])


def flac(target: str) -> Recipe:
    files = each("src/libFLAC/{}.c", """bitmath bitreader cpu crc fixed format lpc md5 memory
                 ogg_decoder_aspect ogg_mapping stream_decoder""")
    if target == "windows":
        files += " src/share/win_utf8_io/win_utf8_io.c"
    config = defines("FLAC__NO_DLL", "FLAC__NO_ASM", "FLAC__HAS_OGG",
                     *each("HAVE_{}", "LROUND STDINT_H INTTYPES_H FSEEKO BSWAP16 BSWAP32").split(),
                     CPU_IS_BIG_ENDIAN=0, PACKAGE_VERSION='"1.4.2"')
    return Recipe("FLAC", "flac", {"include/FLAC/*.h": "FLAC"}, "COPYING.Xiph", files, needs=["ogg"],
                  includes="include src/libFLAC/include", flags="-DHAVE_CONFIG_H",
                  private={"config.h": config})


def sdl(target: str) -> Recipe:
    # A game handles its own signals, so SIGNAL_H is not among these.
    has = """LIBC STDIO_H STDLIB_H STDARG_H STDDEF_H STDINT_H STRING_H CTYPE_H MATH_H FLOAT_H LIMITS_H WCHAR_H
        MALLOC CALLOC REALLOC FREE QSORT BSEARCH ABS MEMSET MEMCPY MEMMOVE MEMCMP STRLEN VSNPRINTF VSSCANF
        GCC_ATOMICS M_PI ATAN ATAN2 ACOS ASIN CEIL COPYSIGN COS EXP FABS FLOOR FMOD LOG LOG10 POW SCALBN SIN
        SQRT TAN """
    settings = each("{}_DISABLED", "JOYSTICK HAPTIC HIDAPI SENSOR POWER RENDER VIDEO") + " LEAN_AND_MEAN "
    folders = ". atomic audio cpuinfo events file render stdlib thread timer video "
    if target == "windows":
        drivers = "dummy disk wasapi winmm"
        has += "MMDEVICEAPI_H AUDIOCLIENT_H"
        settings += "LOADSO_WINDOWS THREAD_WINDOWS THREAD_GENERIC_COND_SUFFIX TIMER_WINDOWS"
        folders += "loadso/windows thread/windows timer/windows"
        files = "core/windows/SDL_windows core/windows/SDL_immdevice thread/generic/SDL_syscond"
        opened, needs, links = {}, [], "winmm;ole32;uuid"
    else:
        drivers = "dummy disk alsa pulseaudio"
        has += """SYS_TYPES_H ALLOCA_H ALLOCA GETENV SETENV UNSETENV DLOPEN NANOSLEEP CLOCK_GETTIME SYSCONF
            SEM_TIMEDWAIT"""
        settings += "LOADSO_DLOPEN THREAD_PTHREAD THREAD_PTHREAD_RECURSIVE_MUTEX TIMER_UNIX"
        folders += "loadso/dlopen thread/pthread timer/unix"
        files = "core/linux/SDL_threadprio"
        opened = {"SDL_AUDIO_DRIVER_ALSA_DYNAMIC": '"libasound.so.2"',
                  "SDL_AUDIO_DRIVER_PULSEAUDIO_DYNAMIC": '"libpulse-simple.so.0"'}
        needs, links = ["alsa", "pulse"], "dl;m;pthread"
    names = [each("HAVE_{}", has), each("SDL_{}", settings), each("SDL_AUDIO_DRIVER_{}", drivers.upper())]
    config = defines(*" ".join(names).split(), SIZEOF_VOIDP=8, **opened)
    return Recipe(
        "SDL2", "libsdl2", {"include/*.h": "SDL2"}, "LICENSE.txt",
        " ".join([each("src/{}/*.c", folders), each("src/audio/{}/*.c", drivers), each("src/{}.c", files)]),
        without="SDL_egl.c SDL_vulkan_utils.c SDL_d3dmath.c SDL_yuv_sw.c imKStoUCS.c SDL_keysym_to*",
        # The last two flags leave out the table through which another SDL could take this one's place.
        flags="-O1 -D_GNU_SOURCE -DDECLSPEC= -DSDL_dynapi_h_ -DSDL_DYNAMIC_API=0", needs=needs,
        written={"SDL2/SDL_config.h": f'#pragma once\n#include "SDL_platform.h"\n{config}'},
        header_folder="SDL2", cmake_package="SDL2", cmake_target="SDL2::SDL2",
        cmake_properties=f'INTERFACE_LINK_LIBRARIES "{links}"')
