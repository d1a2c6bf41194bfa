/** The Camel component and its endpoint, which picks one of the steps in the packages below. */
@NullMarked
package io.xiheader.component;

import org.jspecify.annotations.NullMarked;
