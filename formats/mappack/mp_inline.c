/* Compiles the header's inline functions once as ordinary ones, so that the library exports them.
 */
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#endif

#define MP_INLINE
#include "mappack.h"
