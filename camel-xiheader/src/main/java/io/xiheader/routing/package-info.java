/** Receiver determination: its model, and the decision. It sends nothing. Plain Java. */
@NullMarked
package io.xiheader.routing;

import org.jspecify.annotations.NullMarked;
