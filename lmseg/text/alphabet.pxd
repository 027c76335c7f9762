cimport cython

cdef int OTHER, SPACE, NEWLINE, INVISIBLE, MARK, VARIANT, LETTER, PLANE


@cython.final
cdef class Spelling:
    cdef readonly str letters
    cdef readonly list marks, origins
    cdef readonly bytes vowels


@cython.final
cdef class Alphabet:
    cdef unsigned char[::1] classes
    cdef unsigned short[::1] folded
    cdef dict repairs
    cdef readonly dict composed
    cdef readonly str vowels, dagger
    cdef str dagger_letter, dagger_seats
    cdef list silent_daggers

    cdef int class_of(self, int code) except -1
    cdef int fold_code(self, int code) except -1
    cpdef str fold(self, str text)

    @cython.locals(found=bint)
    cpdef bint is_word(self, str text) except -1

    cpdef Spelling spell(self, str source)

    @cython.locals(plain=str, character=str, typed=str, spelling=Spelling)
    cdef Spelling _repair(self, str source)

    @cython.locals(bits=int, position=int)
    cdef int vowel_bits(self, str marks) except -1
