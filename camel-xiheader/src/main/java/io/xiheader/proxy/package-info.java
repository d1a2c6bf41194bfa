/** A typed client for application code, and the header as a parameter of a provider bean. */
@NullMarked
package io.xiheader.proxy;

import org.jspecify.annotations.NullMarked;
