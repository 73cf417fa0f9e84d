# A game's own project. It uses the installed package or, given -DHIGHGROUND_GIT=URL, builds highground itself.
cmake_minimum_required(VERSION 3.25)
project(first LANGUAGES CXX)

if(HIGHGROUND_GIT)
    include(FetchContent)
    FetchContent_Declare(highground GIT_REPOSITORY ${HIGHGROUND_GIT} GIT_TAG main)
    FetchContent_MakeAvailable(highground)
else()
    find_package(highground 0.1 REQUIRED COMPONENTS importers)
endif()

add_executable(first main.cpp)
target_link_libraries(first PRIVATE highground::importers)
