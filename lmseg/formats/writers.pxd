cimport cython

@cython.locals(quoted=str, character=str)
cpdef str quote(str text)

@cython.locals(start=Py_ssize_t, end=Py_ssize_t)
cpdef str json_word(word, extras)

cdef str _cell(str text)
