# Declares relief-gallery, which holds each example of the gallery and runs the one that its first argument names. A
# browser then downloads one program for all. Each example is a whole program, so it is put in a namespace of its own,
# after its headers.
set(RELIEF_GALLERY first_sprite animation picking pause_menu inventory rich_text saving crowd fog_of_war lamps water
                   sparks bones)

set(headers "")
set(bodies "")
set(entries "")
foreach(name IN LISTS RELIEF_GALLERY)
  set(source ${CMAKE_CURRENT_LIST_DIR}/${name}.cpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(STRINGS ${source} its_headers REGEX "^#include")
  list(APPEND headers ${its_headers})
  string(APPEND bodies "namespace ${name} {\n#include \"${source}\"  // NOLINT(bugprone-suspicious-include)\n}\n")
  string(APPEND entries "{\"${name}\", ${name}::main}, ")
endforeach()
list(APPEND headers "#include <cstdio>" "#include <map>" "#include <string>")
list(REMOVE_DUPLICATES headers)
list(JOIN headers "\n" headers)
list(JOIN RELIEF_GALLERY " " names)
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/gallery.cpp @ONLY CONTENT [[
@headers@
@bodies@
int main(int argc, char** argv) {
  const std::map<std::string, int (*)(int, char**)> examples{@entries@};
  const auto chosen = examples.find(argc > 1 ? argv[1] : "");
  if (chosen == examples.end()) {
    static_cast<void>(std::fputs("Name an example first: @names@\n", stderr));
    return 2;
  }
  argv[1] = argv[0];
  return chosen->second(argc - 1, argv + 1);
}
]])
relief_add_program(relief-gallery ${CMAKE_CURRENT_BINARY_DIR}/gallery.cpp)
target_link_libraries(relief-gallery PRIVATE Relief::game)
