/** Patterns over header fields: which is more specific, which conflict, and an index to look them up. Plain Java. */
@NullMarked
package io.xiheader.match;

import org.jspecify.annotations.NullMarked;
