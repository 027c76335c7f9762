cimport cython

ctypedef unsigned long long u64

cdef u64 MASK, BASE, STIR

@cython.locals(value=u64, position=Py_ssize_t)
cpdef u64 text_hash(str text) noexcept

@cython.locals(value=u64)
cpdef u64 power(Py_ssize_t length) noexcept

cpdef u64 concatenate(u64 left, u64 right, u64 right_power) noexcept

@cython.locals(value=u64)
cpdef u64 mix(u64 first, u64 second) noexcept
