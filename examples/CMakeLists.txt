relief_add_program(first-sprite first_sprite.cpp)
target_link_libraries(first-sprite PRIVATE Relief::game)
add_dependencies(first-sprite relief-sandbox)  # whose assets it shares

relief_add_program(bones bones.cpp)
target_link_libraries(bones PRIVATE Relief::game)
add_dependencies(bones relief-sandbox)

relief_add_program(own-window own_window.cpp)
target_link_libraries(own-window PRIVATE Relief::render glfw)
relief_skip_optimising(first-sprite bones own-window)

include(gallery.cmake)
add_dependencies(relief-gallery relief-sandbox)
relief_skip_optimising(relief-gallery)
