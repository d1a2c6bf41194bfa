/** Priority rules. Plain Java. */
@NullMarked
package io.xiheader.priority;

import org.jspecify.annotations.NullMarked;
