/** The steps that read and write a wire form. */
@NullMarked
package io.xiheader.component.format;

import org.jspecify.annotations.NullMarked;
