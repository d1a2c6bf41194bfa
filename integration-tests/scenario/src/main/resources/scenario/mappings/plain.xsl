<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:include href="country.xsl"/>
  <xsl:template match="/Order">
    <Note><xsl:value-of select="Line/Number"/> for <xsl:apply-templates select="Line/Country"/></Note>
  </xsl:template>
</xsl:stylesheet>
