/** The rule set, and its file: read, check, explain, save, reload. Plain Java. */
@NullMarked
package io.xiheader.rules;

import org.jspecify.annotations.NullMarked;
