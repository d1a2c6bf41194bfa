/** Payload bytes that can be read many times, held in memory or in a file. Plain Java. */
@NullMarked
package io.xiheader.content;

import org.jspecify.annotations.NullMarked;
