/** The XI message header as immutable values. Plain Java; every other package depends on this one. */
@NullMarked
package io.xiheader.header;

import org.jspecify.annotations.NullMarked;
