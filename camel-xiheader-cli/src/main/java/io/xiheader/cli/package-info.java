/** The command line: one class for each command. */
@NullMarked
package io.xiheader.cli;

import org.jspecify.annotations.NullMarked;
