foreach(part language c script lua csharp launcher scan pushed)
  add_subdirectory(${part})
endforeach()
